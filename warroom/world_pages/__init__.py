"""The world's pages and actions. They use `warroom.web`, which uses `warroom.world`."""
