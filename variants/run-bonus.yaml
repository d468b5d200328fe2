format: 1
name:
  fr: Prime de fin de suite
  en: Run bonus
description:
  fr: Finir une suite rapporte un jeton par adversaire, et une belle carte ne prend qu’en fin de suite.
  en: Ending a run earns a chip from each opponent, and a board card takes only at the end of a run.
sources:
  - title:
      fr: Résumé du Nain Jaune de Board Game Arena
      en: Board Game Arena’s summary of its Nain Jaune

play:
  run_bonus: 1
claim:
  when: ends-run
