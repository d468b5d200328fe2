format: 1
name:
  fr: Jusqu’au dernier jeton
  en: Down to the last chip
description:
  fr: On n’est ruiné que sans aucun jeton ; d’ici là, on mise ce que l’on a.
  en: You are ruined only with no chips at all; until then, you stake what you have.
sources:
  - title:
      fr: Résumé de la boîte Djeco par un marchand
      en: A retailer’s summary of the Djeco box
    url: https://ilovejouets.fr/product/djeco-jeu-de-cartes-nain-jaune.html

game:
  ruined_when: no-chips
