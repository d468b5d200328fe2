format: 1
name:
  fr: Règle du Mistigri
  en: Le Mistigri’s rules
description:
  fr: "D’après un extrait du site Le Mistigri : on peut passer pour garder une carte, et l’oubli d’une annonce fait perdre la case."
  en: "From part of the page on the site Le Mistigri: you may hold a card back, and a forgotten call loses the pot."
sources:
  - title: Le Mistigri
    url: https://le-mistigri.fr/pages/jeux-d-appariemment/le-nain-jaune.html

board:
  stakes: {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
deal:
  direction: clockwise
play:
  opener: after-dealer
  opening: any
  suits: ignored
  holding_back: allowed
  king: new-run
  blocked: new-run
claim:
  forgotten: forfeit
scoring:
  cards: per-card
  held_penalty: match-pot
game:
  ruin: ends-game
