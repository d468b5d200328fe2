format: 1
name:
  fr: On saute la carte manquante
  en: Skip the missing rank
description:
  fr: Quand personne n’a la carte demandée, la suite reprend à celle du dessus.
  en: When nobody has the wanted rank, the run goes on with the one above.
sources:
  - title: Game Rules
    url: https://gamerules.com/rules/yellow-dwarf/

play:
  blocked: skip-rank
