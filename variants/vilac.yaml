format: 1
name:
  fr: Règle Vilac
  en: Vilac rules
description:
  fr: "La boîte Vilac, connue en partie seulement, par le résumé d’un marchand : tout le jeu est distribué, et les mains se paient à leur valeur."
  en: "The Vilac box, known only in part, from a retailer’s summary: the whole pack is dealt, and hands are paid for by value."
sources:
  - title:
      fr: Résumé de la boîte Vilac par un marchand
      en: A retailer’s summary of the Vilac box
    url: https://bambini.catalog4shop.com/shop/giocattoli/giochi-e-rompicapi/giochi-di-carte/vilac-gioco-di-carte-il-nano-giallo

players: 3-8
chips:
  sharing: agreed
board:
  stakes: {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
  staked_by: everyone
deal:
  whole_pack: true
  next_dealer: lot
  packet: 3
  first_dealer: lot
  direction: counterclockwise
play:
  opener: after-dealer
  opening: any
  suits: ignored
  king: new-run
claim:
  forgotten: forfeit
scoring:
  cards: value

confirms: [board.staked_when, play.asked_first, play.calls, claim.when, claim.by]

readings:
  deal.whole_pack:
    fr: "Le résumé fait distribuer tout le jeu, sans rien dire des mains inégales : nous donnons les cartes en trop aux premiers servis."
    en: "The summary has the whole pack dealt, and says nothing of unequal hands: we give the extra cards to those served first."
