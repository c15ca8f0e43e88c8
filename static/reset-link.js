// A reset link keeps its key after the #, which browsers never send. Without this script, the
// member pastes the link into the field.
function takeKey() {
  if (!/^#[0-9a-f]{48}$/.test(location.hash)) return;
  const field = document.getElementById("id_link");
  field.value = location.href;
  history.replaceState(null, "", location.pathname);
  document.getElementById("id_password1").focus();
}
takeKey();
addEventListener("hashchange", takeKey);
