format: 1
name:
  fr: Jetons oubliés, case doublée
  en: Forgotten chips, doubled pot
description:
  fr: Qui oublie de ramasser les jetons d’une belle carte verse dans la case autant de jetons qu’elle en contient.
  en: Whoever forgets to pick up a board card’s chips adds as much as its box holds.
sources:
  - title:
      fr: Règle traditionnelle française, d’auteur inconnu
      en: A traditional French rule text, author unknown

claim:
  by: picking-up
  forgotten: match-pot

readings:
  claim.forgotten:
    fr: "Qui oublie de ramasser les jetons doit les doubler : nous comprenons qu’il verse dans la case autant de jetons qu’elle en contient."
    en: "Whoever forgets to pick up the chips doubles them: we take that as adding as much as the box holds."
