"""What furniture is made of: one warm, slightly muted palette."""

from ..palette import ramp

SHADOW = "#160e12"
DARK = "#1b1419"
WHITE = "#fffaec"

WALNUT = ramp("472b20 6d4430 966544")
OAK = ramp("694227 98663b c0905a")
PINE = ramp("96703f c59f66 e4c690")
OLD_WOOD = ramp("4f4035 786552 9d8a70")
STRAW = ramp("9c7836 cfab58 ecd48a")
BURLAP = ramp("8b7350 bba275 dbc79c")
LEATHER = ramp("55321f 87522f b07a49")
FUR = ramp("45301f 705034 9a7750")

STONE = ramp("776f68 a89f91 d0c7b4")
GRANITE = ramp("474249 69646a 938c8b")
MARBLE = ramp("a39e9a d9d3c6 f6f1e4")
ROCK = ramp("544a47 82756a ada08d")
BRICK = ramp("6f3b2e a05c43 c58562")
CLAY = ramp("7e452c b46f44 d99d69")
BONE = ramp("a8987a ded1b0 f6eed6")

IRON = ramp("2f2f38 50525e 868b98")
STEEL = ramp("646b7a a3abb6 e2e7ea")
GOLD = ramp("94631f d6a33a f7dd84")
BRONZE = ramp("6a4522 a5733a d6a863")
VERDIGRIS = ramp("28493f 47776a 7fae98")

LINEN = ramp("b8aa8e e6dcc3 faf4e3")
RED = ramp("5f2027 923238 ba5650")
BLUE = ramp("283a58 41608a 6f90b4")
GREEN = ramp("2e4a35 4c7350 7da070")
PURPLE = ramp("402c56 674a85 9679b4")
OCHRE = ramp("8a5a24 c08d3c e0b868")

WATER = ramp("2c5c70 45899c 9bd0d2")
LEAF = ramp("35532f 587f3e 8fb05c")
CRYSTAL = ramp("4767b0 74b2e2 d6f4ff")
FIRE = ramp("c8401f f38d28 ffdc6a")
BLOOD = ramp("4a1216 751b1f 9c3230")

DYES = (RED, BLUE, GREEN, OCHRE, LEATHER, PURPLE)
