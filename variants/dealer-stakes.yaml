format: 1
name:
  fr: Le donneur mise
  en: Dealer stakes
description:
  fr: Seul le donneur garnit le plateau.
  en: Only the dealer puts stakes on the board.
sources:
  - title:
      fr: Règle de 1760, d’après le Salon des jeux
      en: The 1760 rules, as told by le Salon des jeux
    url: https://salondesjeux.fr/nain_jaune.htm

board:
  staked_by: dealer
