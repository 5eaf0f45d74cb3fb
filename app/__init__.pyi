from .audit import check as check
from .corpora.errors import FramecastError as FramecastError
from .corpora.errors import InputError as InputError
from .corpora.model import Frame as Frame
from .corpora.model import Links as Links
from .corpora.model import Pair as Pair
from .corpora.model import Role as Role
from .corpora.model import Sentence as Sentence
from .corpora.reading import read as read
from .corpora.writing import write as write
from .demonstration import demo as demo
from .evaluation import evaluate_agreement as evaluate_agreement
from .evaluation import evaluate_frames as evaluate_frames
from .evaluation import evaluate_parallelism as evaluate_parallelism
from .evaluation import evaluate_roles as evaluate_roles
from .grid import evaluate_grid as evaluate_grid
from .inputs import Bitext as Bitext
from .inputs import Corpus as Corpus
from .link_evaluation import evaluate_links as evaluate_links
from .projecting import project as project
from .projecting import project_to_file as project_to_file

__version__: str
