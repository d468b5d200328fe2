format: 1
name:
  fr: Les hocs
  en: Hocs
description:
  fr: Le 10 de carreau, le valet de trèfle et la dame de pique arrêtent la suite.
  en: The 10 of diamonds, jack of clubs and queen of spades end the run.
sources:
  - title:
      fr: Wikipédia en anglais, « Jeux de hocs »
      en: Wikipedia, “Jeux de hocs”
    url: https://en.wikipedia.org/wiki/Jeux_de_hocs

play:
  stops: [10D, JC, QS]

readings:
  play.stops:
    fr: "Les couleurs données par la source n’étaient pas toutes lisibles : nous prenons celles du plateau."
    en: The source’s suits could not all be made out, so we take those of the board.
