// Mends Swagger UI's markup for keyboards and screen readers, whenever it draws.
{
  const root = document.getElementById("swagger-ui");
  const each = (selector, mend) => root.querySelectorAll(selector).forEach(mend);

  new MutationObserver(() => {
    // The button around such a link already opens the route and sets the address.
    each(".opblock-summary-control a[href]", (link) => link.removeAttribute("href"));
    each("h3.opblock-tag", (heading) => (heading.ariaLevel = 2));
    each(".opblock-section-header h4", (heading) => (heading.ariaLevel = 3));
    each("pre.microlight", (example) => (example.tabIndex = 0));
    each("table[role=region]", (table) => table.removeAttribute("role"));
    each(".information-container", (part) => Object.assign(part, { role: "region", ariaLabel: "About" }));
    each("[data-param-name] :is(select, input)", (field) => {
      field.ariaLabel = field.closest("[data-param-name]").dataset.paramName;
    });
    each("textarea.body-param__text", (field) => (field.ariaLabel = "Request body"));
  }).observe(root, { childList: true, subtree: true });
}
