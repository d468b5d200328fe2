format: 1
name:
  fr: Règle Djeco
  en: Djeco rules
description:
  fr: "La boîte Djeco, connue en partie seulement, par le court résumé d’un marchand : on joue jusqu’à ce qu’un joueur n’ait plus un jeton."
  en: "The Djeco box, known only in part, from a retailer’s short summary: play goes on until someone has no chips at all."
duration: 15 minutes
sources:
  - title:
      fr: Résumé de la boîte Djeco par un marchand
      en: A retailer’s summary of the Djeco box
    url: https://ilovejouets.fr/product/djeco-jeu-de-cartes-nain-jaune.html

players: 2-4
deal:
  cards: {2: 22}
scoring:
  cards: value
game:
  ruin: ends-game
  ruined_when: no-chips

confirms: [play.asked_first]

readings:
  deal.cards:
    fr: "Le résumé ne donne pas la taille des mains : à deux, nous prenons les 22 cartes d’usage."
    en: "The summary gives no hand size: for two, we take the usual 22 cards."
  scoring.cards:
    fr: "Le résumé fait payer la valeur des cartes, sans donner de barème : nous prenons le plus courant."
    en: "The summary has the cards’ value paid, and gives no scale: we take the usual one."
