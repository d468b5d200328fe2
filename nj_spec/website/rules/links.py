"""The words that addresses carry: a state, short enough for a QR code, and a name."""

import binascii
import json
import re
import unicodedata
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from nj_spec.language import Language, speak
from nj_spec.problems import refusal
from nj_spec.website.rules.answers import FORMAT, OPTIONAL, State, checked

_RELEASE_1 = "eyJ"
"""Its links are the state's JSON in base 64, which always starts so."""
_END = "1"
"""Says how the rest is packed, and keeps a dash or an underscore from the end of a link."""
_LONGEST = 200_000
_FIELDS = ("v", "base", "name", "notes", "table", "answers")

# What deflate may refer to from the start. Every link printed so far depends on these very bytes:
# a new list needs a new `_END`, beside this one.
_COMMON = (
    " the winner loser dealer cards round chips game always never must first last gets and of to "
    '{"more":{"description":"sources":"[{title: url: \\"https://"options":"age":"duration":'
    '"vaison","vilac","djeco","mistigri","classic","chips.sharing":"whole-box","fixed",'
    '"board.staked_when":"after-deal","before-deal","deal.whole_pack":"true",'
    '"deal.next_dealer":"lot","next","deal.packet":"deal.first_dealer":"youngest",'
    '"highest-card","first-jack","play.opener":"after-dealer","play.opening":"longest-run",'
    '"lowest","play.suits":"followed","ignored","play.asked_first":"next-player","same-player",'
    '"play.calls":"every-card","missing-card","play.run_bonus":"claim.when":"unless-led",'
    '"ends-run","played","claim.by":"picking-up","call","scoring.overrides":{'
    '"scoring.held_multiplier":"scoring.held_paid_to":"winner","box",'
    '"scoring.order":"penalties-first","hand-first","grand_opera.restarts":"after-king","any",'
    '"grand_opera.sweep":"false","grand_opera.scale":"per-card","normal",'
    '"grand_opera.multiplier":"grand_opera.penalty_chips":"swept","waived","left",'
    '"game.ruined_when":"no-chips","cannot-stake","game.deals_each":"game.minutes":'
    '"board.multiplier":"board.staked_by":"dealer","everyone",'
    '"deal.direction":"counterclockwise","agreed","play.stops":[["10D"],["JC"],["QS"]],'
    '"deal.cards":{"2":"22"},"board.stakes":{"QS":"none","KH":"none","QH":"3","KS":"4","7D":"10"},'
    '"grand_opera.condition":"alone","unbroken","game.ruin":"eliminates","credit","ends-game",'
    '"scoring.held_penalty":"match-stake","match-pot","claim.forgotten":"forfeit","no-effect",'
    '"play.blocked":"skip-rank","next-held","new-run","play.king":"wrap",'
    '"play.holding_back":"allowed","forbidden","game.rounds":"chips.start":"100",'
    '"scoring.cards":"value","courts-ten","players":"2,3,4,5,6,7,8",{"author":"'
    " de la famille Les règles de Chez Mamie Papi Grand-mère On ne pas toujours jamais avant "
    "après chaque joueur plus jeune dernier premier donneur manche partie jetons cartes une qui "
    'le Nain Jaune.\\nLe perdant fait la vaisselle. Le gagnant choisit [1,"dujardin","'
).encode()


def pack(state: State) -> str:
    optional = {key: state[key] for key in OPTIONAL if state.get(key)}
    return _packed([*(state[key] for key in _FIELDS), *filter(None, [optional])])


def pack_file(text: str, table: int) -> str:
    """Shorter than the state that it stands for, which also has the form's reading of the file."""
    return _packed([FORMAT, text, table])


def _packed(fields: list[object]) -> str:
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    packer = zlib.compressobj(9, zdict=_COMMON)
    data = packer.compress(text.encode(errors="replace")) + packer.flush()
    return urlsafe_b64encode(data).decode().rstrip("=") + _END


def unpack(link: str, language: Language | None = None) -> State:
    try:
        if len(link) > _LONGEST:
            raise ValueError("too long")
        if link.startswith(_RELEASE_1):
            return checked(json.loads(from_base64(link)))
        unpacker = zlib.decompressobj(zdict=_COMMON)
        text = unpacker.decompress(from_base64(link.removesuffix(_END)), _LONGEST)
        # Only at the end of the stream is its checksum seen.
        if not link.endswith(_END) or not unpacker.eof:
            raise ValueError("cut short")
        fields = json.loads(text)
        if len(fields) == 3 and fields[0] == FORMAT and isinstance(fields[1], str):
            from nj_spec.website.rules.variant_files import file_state

            return checked(file_state(fields[1], language or speak("fr")) | {"table": fields[2]})
        optional = fields[len(_FIELDS)] if len(fields) > len(_FIELDS) else {}
        return checked(dict(zip(_FIELDS, fields, strict=False)) | optional)
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error, binascii.Error):
        raise refusal("broken-link") from None


def from_base64(text: str) -> bytes:
    return urlsafe_b64decode(text + "=" * (-len(text) % 4))


def slug(name: str) -> str:
    """Safe in an address and as a file's name."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("œ", "oe"))
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))[:60] or "x"
