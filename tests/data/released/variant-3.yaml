format: 1
name: Chez Mamie
extends: dujardin
chips: {start: 100, denominations: [1, 5]}
deal: {jokers: 1}
play: {wild: [7D], pile: own}
game: {rounds: 2, leftover: shared}
payments:
  Le sou du sans: {when: says-sans, to: kitty, chips: 1}
  La cagnotte: {when: goes-out, from: kitty, chips: all}
  Le mariage: {when: lays, cards: [KH], after: [QH], from: opponents, chips: 2}
instead:
  deal.first_dealer: Le plus âgé donne en premier.
