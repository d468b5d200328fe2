format: 1
variant:
  name: Chez Mémé
  players: 2-8
  chips:
    start: 200
  board:
    stakes: {QS: none, KH: none, QH: 3, KS: 4}
  deal:
    cards: {2: 22}
  play:
    stops: [10D, JC, QS]
  scoring:
    cards: value
  grand_opera:
    scale: per-card
  game:
    rounds: 3
players: [Anne, Bruno, Chloé]
dealer: Chloé
rounds:
  - hands:
      Anne: AC AD 3D 5H 7D 7H 7S 8S 9C 9D 10D JD QS KH KS
      Bruno: 2H 2S 3H 3S 4S 5S 6C 6H 6S 7C 8H 10H 10S QH KD
      Chloé: AS 2D 3C 4C 4D 6D 8D 9H 9S 10C JC JS QC QD KC
    moves: AD 2H 3H 4S 5S 6C 7C 8H 9H 10C JC AS 2D 3C 4C 5H 6H 7D 8S 9C 10D AC 2S 3S 4D JS QC KC 6D 7H 8D 9S 10H JD QS KS KH 3D 7S 9D
  - hands:
      Anne: AD 2D 3D 3H 4D 5D 6C 6D 6S 7S 10C 10S QC QD KC
      Bruno: AC AS 2C 5H 6H 8H 9C 9D 9H 9S JC JH QH QS KS
      Chloé: AH 2H 2S 3C 3S 4C 4H 5C 7D 8C 8D 8S 10D KD KH
    moves: JH QH KS? AS 2C 3C 4C 5C 6C 7S 8H 9C 10D AH 2H 3S 4H 5D 6D 7D 8C 9D 10C JC AC 2S 3D 4D 5H 6H QS 9H 10S QD KC AD 2D 3H 6S QC
  - hands:
      Anne: AD 2S 3H 4C 4D 5C 5D 6H 8C 8S 10S JH QH KD KS
      Bruno: AH 3C 3D 3S 4H 5H 5S 6D 6S 8D 9D 9S JD QD KH
      Chloé: AC AS 2C 2D 4S 6C 7D 7H 8H 9H 10D JC JS QS KC
    moves: AS 2C 3H 4C 5C 6H 7D 8H 9H 10D AC 2D 3C 4H 5H 6D 7H 8C 9D 10S JH QH KS AD 2S 3D 4S 5D 6S JD QD KH AH 3S 4D 5S 6C JC JS QS KC
