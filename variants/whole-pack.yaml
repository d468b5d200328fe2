format: 1
name:
  fr: Sans talon
  en: The whole pack
description:
  fr: On distribue les 52 cartes, quitte à faire des mains inégales.
  en: All 52 cards are dealt, even if hands come out unequal.
sources:
  - title:
      fr: Résumé de la boîte Vilac par un marchand
      en: A retailer’s summary of the Vilac box
    url: https://bambini.catalog4shop.com/shop/giocattoli/giochi-e-rompicapi/giochi-di-carte/vilac-gioco-di-carte-il-nano-giallo

deal:
  whole_pack: true
