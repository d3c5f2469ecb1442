"use strict";

// The address names the section that is shown, so that links and the back button work.
function showSection() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    const section = document.querySelector(link.hash);
    link.ariaCurrent = link === current;
    section.hidden = link !== current;
    if (link === current) section.dispatchEvent(new Event("shown"));
  }
  document.querySelector("main").scrollTop = 0;
}

addEventListener("hashchange", showSection);
addEventListener("DOMContentLoaded", showSection);
