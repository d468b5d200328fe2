format: 1
name:
  fr: Règle classique
  en: Classic rules
description:
  fr: "Une courte règle traditionnelle : oublier de ramasser une case se paie, et le Grand Opéra se fait en solitaire."
  en: "A short traditional text: forgetting to pick up a pot costs chips, and a Grand Opéra is made single-handed."
sources:
  - title:
      fr: Règle traditionnelle française, d’auteur inconnu
      en: A traditional French rule text, author unknown

players: 3-8
board:
  stakes: {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
deal:
  cards: {3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6}
  direction: counterclockwise
play:
  opener: after-dealer
  suits: ignored
  holding_back: forbidden
  king: new-run
  blocked: new-run
claim:
  by: picking-up
  forgotten: match-pot
scoring:
  cards: per-card
  held_penalty: none
grand_opera:
  condition: alone
  restarts: any
  sweep: true

confirms:
  - board.staked_by
  - board.staked_when
  - board.layout
  - deal.jokers
  - deal.whole_pack
  - play.opening
  - play.asked_first
  - claim.when

readings:
  deal.direction:
    fr: Le texte fait ouvrir le voisin de droite du donneur.
    en: The text has the player on the dealer’s right open.
  claim.forgotten:
    fr: "Qui oublie de ramasser les jetons doit les doubler : nous comprenons qu’il verse dans la case autant de jetons qu’elle en contient."
    en: "Whoever forgets to pick up the chips doubles them: we take that as adding as much as the box holds."
  scoring.held_penalty:
    fr: Le texte ne prévoit aucune amende de ce genre.
    en: The text has no such penalty.
