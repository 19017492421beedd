// The behaviour that htmx and HTML do not provide.

const errorToast = document.getElementById("error-toast");

// A sign-in link has a ticket in its fragment, which submitting the form consumes.
function signInByLink() {
  const form = document.getElementById("sign-in");
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (form && ticket) {
    history.replaceState(null, "", location.pathname + location.search);
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "ticket", value: ticket }));
    form.submit();
  }
}
signInByLink();
addEventListener("hashchange", signInByLink);

// data-poll marks a poller. It pauses while the tab is hidden, and while a descendant matches the attribute's selector.
document.addEventListener("htmx:before:request", (event) => {
  const source = event.detail.ctx.sourceElement;
  const pauseSelector = source.dataset.poll;
  if (pauseSelector !== undefined && (document.hidden || (pauseSelector && source.querySelector(pauseSelector)))) {
    event.preventDefault();
  }
});

// The temperature is required if any other weather field is set.
document.addEventListener("input", ({ target }) => {
  const { temperatureC, precipitationMm, windMs } = target.form?.elements ?? {};
  if (temperatureC) temperatureC.required = Boolean(precipitationMm.value || windMs.value);
});

// A poll that succeeds clears only its own error, so that a form's error stays visible.
let lastFailedElement;

document.addEventListener("htmx:after:request", (event) => {
  const { sourceElement, response } = event.detail.ctx;
  if (response.status >= 400) {
    lastFailedElement = sourceElement;
  } else if (sourceElement === lastFailedElement || !sourceElement.matches("[data-poll]")) {
    errorToast.replaceChildren();
    if (sourceElement.matches("[data-reset]")) sourceElement.reset();
  }
});

document.addEventListener("htmx:error", (event) => {
  lastFailedElement = event.detail.ctx?.sourceElement;
  const toast = Object.assign(document.createElement("p"), { className: "toast error", textContent: "The server did not respond. Try again." });
  errorToast.replaceChildren(toast);
});

// If a response removes the focused control, focus would return to the top of the page. Keep it in the same card.
let focusedCard;

document.addEventListener("htmx:before:swap", () => {
  focusedCard = document.activeElement.closest(".card[id]");
});

document.addEventListener("htmx:after:swap", () => {
  if (document.activeElement === document.body) {
    focusedCard?.setAttribute("tabindex", "-1");
    focusedCard?.focus({ preventScroll: true });
  }
});

errorToast.addEventListener("click", () => errorToast.replaceChildren());
addEventListener("keydown", (event) => event.key === "Escape" && errorToast.replaceChildren());
