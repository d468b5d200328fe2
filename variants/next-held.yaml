format: 1
name:
  fr: Reprise au plus près
  en: Next rank held
description:
  fr: Quand personne ne peut suivre, on repart de sa plus petite carte au-dessus de celle qui manque.
  en: After a blocked run, you lead your first rank above the missing one.
sources:
  - title: Regledujeu.fr
    url: https://www.regledujeu.fr/jeux-de-cartes/le-nain-jaune/

play:
  blocked: next-held
