# Une variante du Nain Jaune pour nj-spec. Elle ne note que ce qui diffère de « Règle Dujardin ».
format: 1
name: Chez Mémé
extends: dujardin
# Nombre de joueurs : 2 à 8 joueurs
players: 2-8
chips:
  # Jetons de départ : 200 jetons chacun
  start: 200
board:
  # Cases et mises : 1 sur 10♦, 2 sur V♣, 3 sur D♥, 4 sur R♠, 5 sur 7♦
  stakes: {QS: none, KH: none, QH: 3, KS: 4}
deal:
  # Cartes distribuées : 22 cartes chacun à 2 joueurs, 15 cartes chacun à 3 joueurs, 12 cartes chacun à 4 joueurs, 9 cartes chacun à 5 joueurs, 8 cartes chacun à 6 joueurs, 7 cartes chacun à 7 joueurs, 6 cartes chacun à 8 joueurs
  cards: {2: 22}
play:
  # Hocs (cartes d’arrêt) : la suite s’arrête sur 10♦, V♣ et D♠
  stops: [10D, JC, QS]
scoring:
  # Cartes restées en main : la valeur de chaque carte (as 1, figures 10)
  cards: value
game:
  # Nombre de manches : 3 manches au plus
  rounds: 3
notes:
  - Le gagnant choisit le dessert.
