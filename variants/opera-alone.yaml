format: 1
name:
  fr: Grand Opéra en solitaire
  en: Single-handed Grand Opéra
description:
  fr: Il n’y a Grand Opéra que si aucun adversaire n’a posé de carte.
  en: It is a Grand Opéra only if no opponent has laid a card.
sources:
  - title:
      fr: Règle traditionnelle française, d’auteur inconnu
      en: A traditional French rule text, author unknown

grand_opera:
  condition: alone
  restarts: any
