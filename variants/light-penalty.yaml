format: 1
name:
  fr: Amende légère
  en: Light penalty
description:
  fr: Une belle carte restée en main ne coûte qu’une mise.
  en: A board card left in hand costs just one stake.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

scoring:
  held_penalty: match-stake

readings:
  scoring.held_penalty:
    fr: L’exemple de l’article, où 3 devient 6, est lu comme le versement d’une seule mise.
    en: The article’s example, where 3 becomes 6, is read as one stake being added.
