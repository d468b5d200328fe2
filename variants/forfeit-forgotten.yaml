format: 1
name:
  fr: Annonce oubliée, case perdue
  en: Forgotten call, lost pot
description:
  fr: Qui oublie d’annoncer une belle carte laisse les jetons dans la case.
  en: Whoever forgets to call a board card leaves the chips in its box.
sources:
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

claim:
  forgotten: forfeit
