"""The site of `warroom.wsgi`, and news pushed to the pages that are open."""

from warroom.wsgi import application as _site

# isort: split
from warroom.web.server import with_pushed_news  # only once Django is set up

application = with_pushed_news(_site)
