format: 1
name:
  fr: À deux joueurs
  en: Two players
description:
  fr: On peut aussi jouer à deux, avec 22 cartes chacun et un talon de 8.
  en: Two can play as well, with 22 cards each and a talon of 8.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

players: 2-8
deal:
  cards: {2: 22}
