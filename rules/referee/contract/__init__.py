"""The contract solver: the most points that a hand can lay, or the fewest cards that it lacks.

Take a bundle of 3 and a procession of 4, and the Luminese hand `7sp 7su 7wi 5wi 6wi 8wi S Mau`.

1. `shapes` lists the melds that the hand could aim at, with no card placed yet. Among them are
   "a bundle of 7s" and "Winter, from 5 to 8". This is where the rules come in: which cards are
   wild, what each is worth, and whether the ladder has a 1 or closes into a ring.
2. `nearest` looks for the choice of shapes that lacks the fewest cards. These two have seven
   places. The hand has six naturals for them, since both want the one Winter 7, and the Solasigh
   fills the gap. So no card is missing. If one were, `unfinished` would show where, and
   `completing` would list every card that does the job.
3. `plans` lists the ranks and courts to try, such as "7s and Winter". `search` makes each plan a
   `choice` of shapes, one procession at a time, from the `offers` of its court. Beside a bundle of
   7s, Winter from 5 to 8 offers 15 more points. The bounds in `prospects` drop a choice that
   cannot lay more than the best so far.
4. `tally` prices a choice by counting alone. Whichever meld gets the Winter 7, these two lay six
   naturals at 5 and the Solasigh at 20, which is 50. No choice has room for the Monarch.
5. Only the best choice is given cards. `sharing` settles which meld gets the Winter 7, and
   `layout` puts the wild in the gap: `7sp 7su 7wi` and `5wi 6wi S 8wi`.
6. `judging` words the verdict: the contract is met, and the Monarch leaves 10 points.

`ways` and `groupings` list the other ways to lay the same hand. Each file says why its step is
exact, and the tests hold the whole against a brute force under random rules.
"""
