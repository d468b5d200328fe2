format: 1
name:
  fr: Annonce oubliée, case doublée
  en: Forgotten call, doubled pot
description:
  fr: Qui oublie d’annoncer une belle carte verse dans la case autant de jetons qu’elle en contient.
  en: Whoever forgets to call a board card adds as much as its box holds.
sources:
  - title:
      fr: Règle traditionnelle française, d’auteur inconnu
      en: A traditional French rule text, author unknown

claim:
  forgotten: match-pot

readings:
  claim.forgotten:
    fr: "Qui oublie de ramasser les jetons doit les doubler : nous comprenons qu’il verse dans la case autant de jetons qu’elle en contient."
    en: "Whoever forgets to pick up the chips doubles them: we take that as adding as much as the box holds."
