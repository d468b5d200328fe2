format: 1
name:
  fr: Figures à dix
  en: Courts pay ten
description:
  fr: Une figure restée en main coûte 10 jetons, toute autre carte 1.
  en: A court card left in hand costs 10 chips, any other card 1.
sources:
  - title: Docslib
    url: https://docslib.org/doc/13175790/the-yellow-dwarf-game-strategy-game

scoring:
  cards: courts-ten
