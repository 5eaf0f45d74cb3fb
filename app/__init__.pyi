from .corpora.errors import FramecastError as FramecastError
from .corpora.errors import InputError as InputError
from .corpora.model import Frame as Frame
from .corpora.model import Links as Links
from .corpora.model import Pair as Pair
from .corpora.model import Role as Role
from .corpora.model import Sentence as Sentence
from .corpora.reading import read as read
from .corpora.writing import write as write
from .inputs import Bitext as Bitext
from .inputs import Corpus as Corpus

__version__: str
