// Run in a page by browsing.py.
async () => {
  const LEAST = 11, faults = new Set(), width = document.documentElement.clientWidth;
  const note = (fault, element) => faults.add(`${fault}: ${element.textContent.trim().slice(0, 50)}`);
  document.querySelectorAll("details").forEach(fold => fold.open = true);
  await new Promise(done => setTimeout(() => requestAnimationFrame(done)));  // for the page to fit its tables

  if (document.documentElement.scrollWidth > width) faults.add("the page scrolls sideways");
  for (const element of document.querySelectorAll("main *")) {
    const box = element.getBoundingClientRect();
    if (!box.width || element.closest("select")) continue;
    if (box.right > width + 1 || box.left < -1) note("off the page", element);
    if (element.matches(".fit, td, th, pre") && element.scrollWidth > element.clientWidth + 7) note("cut off", element);
    if (element.matches(".fit") && element.scrollWidth > element.clientWidth + 1) note("scrolls", element);
    const sizes = [null, ...(element.dataset.label ? ["::before"] : [])].map(part => getComputedStyle(element, part).fontSize);
    if (sizes.some(size => parseFloat(size) < LEAST)) note("small text", element);
  }
  for (const command of document.querySelectorAll(".command code")) {
    const texts = document.createTreeWalker(command, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) for (const flag of texts.currentNode.data.matchAll(/--[\w-]+/g)) {
      range.setStart(texts.currentNode, flag.index);
      range.setEnd(texts.currentNode, flag.index + flag[0].length);
      if (range.getClientRects().length > 1) faults.add(`flag on two lines: ${flag[0]}`);
    }
  }
  for (const link of document.querySelectorAll("a[href^='#']")) {
    if (!document.getElementById(link.hash.slice(1))) note("broken link", link);
  }

  // A figure's text can be measured only once its SVG is part of the page.
  const stage = document.body.appendChild(document.createElement("div")).attachShadow({mode: "open"});
  for (const image of [...document.images]) {
    await image.decode();
    const bytes = Uint8Array.from(atob(image.currentSrc.split(",")[1]), character => character.charCodeAt(0));
    stage.innerHTML = new TextDecoder().decode(bytes).replace(/^[^]*?(?=<svg)/, "");
    const figure = stage.querySelector("svg");
    figure.style.cssText = `width: ${image.width}px; height: ${image.height}px`;
    const frame = figure.getBoundingClientRect(), scale = image.width / figure.viewBox.baseVal.width;
    for (const text of figure.querySelectorAll("text")) {
      const box = text.getBoundingClientRect();
      const overhang = Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
      if (parseFloat(getComputedStyle(text).fontSize) * scale < LEAST) note(`small text in ${image.alt}`, text);
      if (overhang > 3) note(`cut off in ${image.alt}`, text);
    }
  }
  stage.host.remove();
  return [...faults].slice(0, 20);
}
