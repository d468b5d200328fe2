format: 1
name:
  fr: Grand Opéra payé double
  en: Grand Opéra pays double
description:
  fr: Le Grand Opéra se fait en solitaire et vaut deux fois le prix des mains, sans rafler le plateau.
  en: A single-handed Grand Opéra earns twice the price of the hands, and does not sweep the board.
sources:
  - title:
      fr: Règle de 1760, d’après Wikisum
      en: The 1760 rules, as told by Wikisum
    url: https://wikisum.wiki/wiki/Nain_Jaune

grand_opera:
  condition: alone
  restarts: any
  sweep: false
  multiplier: 2

readings:
  grand_opera.sweep:
    fr: La source ne dit pas que le gagnant rafle le plateau.
    en: The source does not mention sweeping the board.
