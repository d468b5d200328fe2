format: 1
name:
  fr: Règle Dujardin
  en: Dujardin rules
description:
  fr: "La règle de la boîte Dujardin, connue de seconde main : ceci n’est pas la notice de l’éditeur."
  en: "The rules of the Dujardin box, known second-hand: this is not the publisher’s leaflet."
age: {fr: dès 7 ans, en: age 7 and up}
sources:
  - title:
      fr: Notice Dujardin, de seconde main, pour l’âge, la donne, le paiement par carte, le gain du Grand Opéra, la fin de partie et la hausse des mises
      en: The Dujardin leaflet, second-hand, for the age, the deal, the payment per card, the Grand Opéra’s reward, the ending and higher stakes
  - title:
      fr: Article français sur le Nain Jaune
      en: A French article on Nain Jaune

players: 3-8
chips:
  start: 60
board:
  stakes: {10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5}
  staked_by: everyone
deal:
  cards: {3: 15, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6}
  first_dealer: youngest
  direction: agreed
play:
  opener: after-dealer
  opening: any
  suits: ignored
  holding_back: forbidden
  king: new-run
  blocked: new-run
scoring:
  cards: per-card
  held_penalty: match-pot
grand_opera:
  condition: unbroken
  restarts: after-king
  sweep: true
  scale: per-card
  penalty_chips: left
game:
  ruin: ends-game

confirms:
  - chips.denominations
  - board.multiplier
  - board.staked_when
  - deal.jokers
  - deal.whole_pack
  - deal.next_dealer
  - play.asked_first
  - play.calls
  - play.pile
  - claim.when
  - claim.by
  - scoring.held_multiplier
  - scoring.held_paid_to
  - grand_opera.multiplier
  - game.ruined_when

options:
  - value-scoring
  - forfeit-forgotten
  - high-stakes
  - name: {fr: Manches comptées, en: Set number of rounds}
    game.rounds: 8
  - name: {fr: Durée fixée, en: Set time}
    game.minutes: 30
  - last-standing

readings:
  chips.start:
    fr: "Le montant est libre. L’article suggère 60 : 2 jetons de 10, 4 de 5 et 20 de 1."
    en: The amount is free. The article suggests 60, as 2 tens, 4 fives and 20 ones.
  play.opening:
    fr: Ouvrir par sa plus longue suite n’est qu’un conseil, puisque toute carte peut ouvrir.
    en: Opening with your longest run is only advice, since any rank may open.
  play.holding_back:
    fr: Un joueur ne s’arrête que s’il ne peut plus suivre, même si l’article en imagine un qui garde une dame pour plus tard.
    en: A player stops only when unable to go on, though the article imagines one keeping a queen for later.
  scoring.held_penalty:
    fr: "L’article fait doubler la case. Son exemple, où 3 devient 6, pourrait aussi désigner une seule mise : c’est la règle maison « Amende légère »."
    en: "The article doubles the box. Its example, where 3 becomes 6, could also mean one stake: that is the house rule “Light penalty”."
  grand_opera.restarts:
    fr: L’article parle tantôt d’un seul coup, tantôt d’une seule suite ; or une seule suite est impossible à trois, avec 15 cartes. La lecture littérale est la règle maison « Grand Opéra en une suite ».
    en: The article speaks both of one go and of one run, and one run is impossible for three players, who hold 15 cards. The literal reading is the house rule “Grand Opéra in one run”.
  grand_opera.penalty_chips:
    fr: D’après la source, les jetons d’amende restent pour la manche suivante, sans exception.
    en: Penalty chips are said to stay for the next round, with no exception.
