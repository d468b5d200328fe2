format: 1
name:
  fr: Le donneur ouvre
  en: Dealer opens
description:
  fr: C’est le donneur qui pose la première carte.
  en: The dealer lays the first card.
sources:
  - title: Nightfox Tips
    url: https://nightfoxtips.com/nain-jaune-a-telecharger-et-a-imprimer-pdf

play:
  opener: dealer
