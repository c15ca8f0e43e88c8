// Runs before the page is drawn, so that a chosen theme never flashes the other one first.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
