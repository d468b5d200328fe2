format: 1
name:
  fr: Grosses mises
  en: High stakes
description:
  fr: Des mises de 2 à 10 jetons, et 120 jetons chacun au départ.
  en: Stakes of 2 to 10 chips, and 120 chips each to start with.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

chips:
  start: 120
board:
  multiplier: 2

readings:
  chips.start:
    fr: "Les montants sont libres : nous doublons les mises et les jetons de départ."
    en: "The amounts are free: we double the stakes and the starting chips."
  board.multiplier:
    fr: "Les montants sont libres : nous doublons les mises et les jetons de départ."
    en: "The amounts are free: we double the stakes and the starting chips."
