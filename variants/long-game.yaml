format: 1
name:
  fr: Partie longue
  en: A longer game
description:
  fr: Des jetons selon le nombre de joueurs, choisis d’après nos simulations pour qu’une partie de la règle Dujardin dure environ huit manches.
  en: Chips for each number of players, chosen from our own simulations so that a game of the Dujardin rules lasts about eight rounds.
sources:
  - title:
      fr: Simulations de nj-spec
      en: Simulations by nj-spec

# At each size, the multiple of 5 for which about as many games outlast eight rounds as fall short.
chips:
  start: {2: 45, 3: 65, 4: 85, 5: 120, 6: 135, 7: 160, 8: 205}
