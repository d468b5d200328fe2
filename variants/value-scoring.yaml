format: 1
name:
  fr: Décompte à la valeur
  en: Scoring by value
description:
  fr: Les cartes restées en main se paient à leur valeur ; une figure vaut 10.
  en: Cards left in hand pay their value, and courts pay 10.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

scoring:
  cards: value
