format: 1
name:
  fr: Figures échangées
  en: Swapped courts
description:
  fr: La dame de cœur et le roi de pique remplacent la dame de pique et le roi de cœur.
  en: The queen of hearts and king of spades replace the queen of spades and king of hearts.
sources:
  - title: Game Rules
    url: https://gamerules.com/rules/nain-jaune/

board:
  stakes: {QS: none, KH: none, QH: 3, KS: 4}
