format: 1
name:
  fr: Grand Opéra au plein tarif
  en: Grand Opéra at full price
description:
  fr: Le Grand Opéra rafle le plateau, et les mains se paient au tarif habituel.
  en: A Grand Opéra sweeps the board, and hands are paid for on the usual scale.
sources:
  - title:
      fr: Autres sources citées par un article français sur le Nain Jaune
      en: Other sources cited by a French article on Nain Jaune

grand_opera:
  sweep: true
  scale: normal
