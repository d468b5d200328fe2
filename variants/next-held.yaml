format: 1
name:
  fr: Reprise au plus près
  en: Next rank held
description:
  fr: Après une suite bloquée, on repart de sa première carte au-dessus de celle qui manque.
  en: After a blocked run, you lead your first rank above the missing one.
sources:
  - title: Règle du jeu
    url: https://www.regledujeu.fr/jeux-de-cartes/le-nain-jaune/

play:
  blocked: next-held
