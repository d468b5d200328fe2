format: 1
name:
  fr: Grand Opéra en une suite
  en: Grand Opéra in one run
description:
  fr: Il n’y a Grand Opéra que si toute la main part en une seule suite.
  en: It is a Grand Opéra only if the whole hand goes in a single run.
sources:
  - title:
      fr: Article français sur le Nain Jaune, pris à la lettre
      en: A French article on Nain Jaune, read literally

grand_opera:
  condition: unbroken
  restarts: none
