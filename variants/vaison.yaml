format: 1
name:
  fr: Règle de Vaison
  en: Vaison rules
description:
  fr: "D’après un billet de Joue le jeu Vaison, lu en partie seulement : on peut jouer à deux, et l’on saute la carte qui manque."
  en: "From a post by Joue le jeu Vaison, read only in part: two can play, and a missing rank is skipped."
age: {fr: dès 8 ans, en: age 8 and up}
duration:
  fr: 20 à 30 minutes
  en: 20 to 30 minutes
sources:
  - title: Joue le jeu Vaison
    url: https://www.jouelejeuvaison.com/blog/les-offs-du-jjv/les-off-du-jjv-144.html

players: 2-8
chips:
  sharing: agreed
board:
  stakes: {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
  staked_by: everyone
deal:
  cards: {2: 22, 3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6}
  packet: 3
  first_dealer: lot
  direction: agreed
play:
  opener: after-dealer
  opening: any
  suits: ignored
  calls: every-card
  king: new-run
  blocked: skip-rank

confirms: [board.staked_when, deal.whole_pack, play.asked_first]
