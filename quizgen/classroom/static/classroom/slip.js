// A slip's QR code carries its code after "#". It goes into the form, and out of the address.
function takeCode() {
  if (!/^#(\w{4}-){3}\w{4}$/.test(location.hash)) return;
  const form = document.getElementById("slip");
  form.elements.code.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  // A page that asks about one slip must not answer for another.
  if (form.elements.account) form.submit();
  else form.querySelector("button").focus();
}
takeCode();
addEventListener("hashchange", takeCode);
