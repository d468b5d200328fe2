format: 1
name:
  fr: Suites à la couleur
  en: Runs in one suit
description:
  fr: Une suite reste dans la couleur de sa première carte.
  en: A run stays in the suit of its first card.
sources:
  - title:
      fr: Règle de 1760, d’après Wikisum
      en: The 1760 rules, as told by Wikisum
    url: https://wikisum.wiki/wiki/Nain_Jaune

play:
  suits: followed
