from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.generics import ListAPIView, RetrieveAPIView

from battles.plots import access
from battles.plots.api import serializers
from battles.plots.models import Plot, Post, Seal
from battles.plots.selectors.lists import listed_plots, listed_seals
from battles.plots.selectors.scene import post_of
from battles.reports.proven import PostView, ProofView
from warroom.accounts.viewer import Viewer
from warroom.web.visible import as_seen


class Plots(ListAPIView[Plot]):
    """Your own, those that you run as staff, and all that are revealed."""

    get_queryset = as_seen(listed_plots)
    serializer_class = serializers.PlotSerializer


class OnePlot(RetrieveAPIView[Plot]):
    get_queryset = as_seen(listed_plots)
    serializer_class = serializers.PlotDetailSerializer


class Thread(ListAPIView[Post]):
    """The private thread, for the plotter and the staff who run the plot."""

    queryset = Post.objects.none()
    serializer_class = serializers.PlotPostSerializer

    def get_queryset(self) -> QuerySet[Post]:
        viewer = Viewer.of(self.request)
        plot = get_object_or_404(access.private_plots(viewer), pk=self.kwargs["pk"])
        return access.visible_posts(viewer, plot)


class Seals(ListAPIView[Seal]):
    """The public list of commitments."""

    queryset = listed_seals()
    serializer_class = serializers.PlotSealSerializer
    page_order = "number"


class PlotPost(PostView):
    rows = access.revealed_plots
    tell = post_of


class PlotProof(ProofView):
    rows = access.revealed_plots
