"""The pictures of things in our tileset, a character a pixel, each centred in a tile of 16."""

PALETTE = {
    "k": (22, 20, 30),
    "g": (96, 100, 118),
    "G": (168, 174, 190),
    "w": (244, 241, 230),
    "b": (104, 64, 40),
    "B": (158, 104, 58),
    "t": (198, 146, 86),
    "y": (252, 208, 74),
    "o": (232, 136, 40),
    "r": (150, 36, 52),
    "R": (220, 66, 66),
    "e": (38, 122, 76),
    "E": (104, 208, 120),
    "u": (44, 92, 170),
    "U": (108, 180, 244),
    "p": (110, 62, 164),
    "P": (186, 134, 236),
}

SPRITES = {
    "door": """
        kkkkkkkkkkkkkkkk
        kgttttbttttbttgk
        kGBBBBbBBBBbBBGk
        kgBBBBbBBBBbGBgk
        kGBBBBbBBBBbBBGk
        kgbbbbbbbbbbbbgk
        kkkkkkkkkkkkkkkk""",
    "locked door": """
        .....kkkkkk.....
        kkkkkkyyyykkkkkk
        kgGGGkykkykGGGgk
        kGgggkykkykgggGk
        kggggkyykykggggk
        kGgggkyykykgggGk
        kggggkoooykggggk
        kkkkkkkkkkkkkkkk""",
    "key": """
        .kkkk.......
        kyyyyk......
        kykkykkkkkk.
        kykkyyyyyyyk
        koyyokkokok.
        .kkkk..kkkk.""",
    "switch": """
        ......kkk.
        .....kRwRk
        .....kRRrk
        ....kGkkk.
        ...kGk....
        .kkkGkkk..
        kGGGGGGGk.
        kgggggggk.
        kkkkkkkkk.""",
    "entrance": """
        kkkkkkkkkkkk
        keeeeeeeEEEk
        keeeeeeewwwk
        keeeeeEEEEEk
        keeeeewwwwwk
        keeeEEEEEEEk
        keeewwwwwwwk
        keEEEEEEEEEk
        kewwwwwwwwwk
        kEEEEEEEEEEk
        kkkkkkkkkkkk""",
    "exit": """
        kkkkkkkkkkkk
        kwwwkkkkkkkk
        kUUUkkkkkkkk
        kUUUwwkkkkkk
        kUUUUUkkkkkk
        kUUUUUUUkkkk
        kUUUUUuukkkk
        kUUUUUuuUUkk
        kUUUUUuuuukk
        kuuuuuuuuukk
        kkkkkkkkkkkk""",
    "lift": """
        kkkkkkkkkkkk
        kppppwwppppk
        kpppwwwwpppk
        kppwwwwwwppk
        kppppppppppk
        kppppppppppk
        kppPPPPPPppk
        kpppPPPPpppk
        kppppPPppppk
        kkkkkkkkkkkk""",
    "monster": """
        .kk......kk.
        kwk......kwk
        kwkkkkkkkkwk
        .kRRRRRRRRk.
        kRRRRRRRRRRk
        kRyykRRkyyRk
        kRRykRRkyRRk
        kRRRRRRRRRRk
        krkwkwwkwkrk
        krrkkkkkkrrk
        .krrrrrrrrk.
        ..kkkkkkkk..""",
    "item": """
        ..kkkkkk..
        .kwwUUUUk.
        kwUUwUUuuk
        kUUUUUuuuk
        .kUUUUuuk.
        ..kUUuuk..
        ...kUuk...
        ....kk....""",
    "trap": """
        ..k...k...k..
        .kwk.kwk.kwk.
        .kGk.kGk.kGk.
        kGGgkGGgkGGgk
        kkkkkkkkkkkkk
        kooykooykoook
        kkkkkkkkkkkkk""",
    "prop": """
        kkkkkkkkkkk
        ktttttttttk
        ktbbbbbbbtk
        ktBtBBBtBtk
        ktBBtBtBBtk
        ktBBBtBBBtk
        ktBBtBtBBtk
        ktBtBBBtBtk
        ktttttttttk
        kbbbbbbbbbk
        kkkkkkkkkkk""",
    "light": """
        ....o...
        ...oo...
        ..ooyo..
        .ooyyoo.
        .oyywyo.
        .oywwyo.
        kkkkkkkk
        kGGGGggk
        .kGGggk.
        ..kGgk..
        .kkkkkk.""",
    "thing": """
        ...kk...
        ..kwPk..
        .kwPPPk.
        kwPPPPpk
        kPPPPppk
        .kPPppk.
        ..kppk..
        ...kk...""",
}

# Three pixels by five, row after row.
NUMERALS = (
    "111101101101111",
    "010110010010111",
    "111001111100111",
    "111001011001111",
    "101101111001001",
    "111100111001111",
    "111100111101111",
    "111001010010010",
    "111101111101111",
    "111101111001111",
)
