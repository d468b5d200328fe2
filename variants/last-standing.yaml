format: 1
name:
  fr: Jusqu’au dernier
  en: Last one standing
description:
  fr: Les joueurs ruinés quittent la table, et les autres continuent.
  en: Ruined players leave the table and the others play on.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

deal:
  cards: {2: 22}
game:
  ruin: eliminates

readings:
  deal.cards:
    fr: Les deux derniers joueurs reçoivent 22 cartes chacun, comme dans le jeu à deux.
    en: The last two players get 22 cards each, as in the two-player game.
