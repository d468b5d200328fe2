format: 1
name:
  fr: L’as après le roi
  en: Round the corner
description:
  fr: "Le roi n’arrête pas la suite : elle continue par l’as."
  en: "A king does not end the run: the ace follows it."
sources:
  - title: Urbanscreen
    url: https://urbanscreen.net/come-giocare-a-nano-giallo

play:
  king: wrap
