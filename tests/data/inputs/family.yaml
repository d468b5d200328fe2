nom: Chez Mémé
jokers: 1
passe-partout: les rois
valeur des jetons: [1, 2, 5]
disposition: [7D, KH, QS, 10D, JC]
paiements:
  exceptions: {joker: 20}
  Le sou du sans: {quand: dit sans, à: cagnotte, jetons: 1}
  La cagnotte:
    quand: finit
    de: cagnotte
    jetons: tout
  Le mariage: {when: lays, cards: [KH, joker], after: [queens], from: opponents, chips: 2}
autrement:
  premier donneur: Le plus âgé donne.
