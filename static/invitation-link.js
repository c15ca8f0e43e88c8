// An invitation keeps its key after the #, which browsers never send. Posting it only shows the
// invitation. Without this script, the visitor pastes the link into the field.
function openInvitation() {
  if (!/^#[0-9a-f]{8}/.test(location.hash)) return;
  const field = document.getElementById("link");
  field.value = location.hash.match(/^#[0-9a-f]+/)[0];
  history.replaceState(null, "", location.pathname);
  field.form.submit();
}
openInvitation();
addEventListener("hashchange", openInvitation);
