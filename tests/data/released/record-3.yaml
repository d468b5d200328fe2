# Ce fichier s’arrête avant la manche 2, dont les comptes ne sont pas faits.
format: 1
variant:
  name: Chez Mamie
  chips:
    start: 100
    denominations: [1, 5]
  deal:
    jokers: 1
  play:
    pile: own
    wild: [7D]
  grand_opera:
    scale: per-card
  game:
    leftover: shared
    rounds: 2
  payments:
    Le sou du sans: {when: says-sans, to: kitty, chips: 1}
    La cagnotte: {when: goes-out, from: kitty, chips: all}
    Le mariage: {when: lays, cards: [KH], after: [QH], from: opponents, chips: 2}
  instead:
    deal.first_dealer: Le plus âgé donne en premier.
players: [Anne, Bruno, Chloé, David]
dealer: David
rounds:
  - winner: Chloé
    took: {QS: Bruno}
    payments:
      - Le sou du sans: Anne
    left:
      Anne: 3
      Bruno: 3
      David: 3
