format: 1
name:
  fr: Une carte chacun
  en: One card each
description:
  fr: Après chaque carte, la suivante est d’abord demandée aux autres joueurs.
  en: After each card, the other players are asked first for the next.
sources:
  - title:
      fr: Le programme go_trumpcards
      en: The program go_trumpcards
    url: https://github.com/yuta-yoshinaga/go_trumpcards

play:
  asked_first: next-player
