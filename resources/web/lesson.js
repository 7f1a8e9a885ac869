// Shows pages that were drawn beforehand. Nothing here fits or evaluates a model.
"use strict";
const byId = (id) => document.getElementById(id);
const { pages, strings, shape } = JSON.parse(byId("lesson").textContent);
const slide = byId("slide"), slider = byId("slider"), prediction = byId("prediction");
const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
let at = 0, pointer = null;

function goTo(index) {
  if (!pages[index]) return;
  const scrolled = pages[index].scene === pages[at].scene ? slide.parentNode.scrollTop : 0;
  at = index;
  const page = pages[at];
  byId("setting").hidden = byId("home").hidden = !page.labels;
  byId("value").style.minWidth = `${Math.max(0, ...(page.labels ?? []).map((it) => it.length))}ch`;
  byId("place").textContent = `${page.scene} / ${pages.at(-1).scene}`;
  byId("back").setAttribute("aria-disabled", at === 0);
  byId("next").setAttribute("aria-disabled", at === pages.length - 1);
  byId("next").textContent = pages[at + 1]?.scene === page.scene ? "Reveal" : "Next";
  byId("home").textContent = page.hasWords ? "Show text" : "Reset";
  slider.max = page.frames.length - 1;
  pointer = null;
  show(page.home);
  slide.parentNode.scrollTop = scrolled; // a reveal leaves the reader where they were
}

function show(position) {
  const page = pages[at];
  if (!page.frames[position]) return;
  const label = page.labels?.[position] ?? "";
  slider.value = position;
  slider.setAttribute("aria-valuetext", label);
  byId("value").textContent = label;
  byId("home").setAttribute("aria-disabled", position === page.home);
  slide.replaceChildren(...page.frames[position].map(elementOf));
  predict();
}

function elementOf(part) {
  const element = document.createElement("image" in part ? "img" : "div");
  if ("image" in part) {
    [element.width, element.height] = part.size;
    Object.assign(element, { src: strings[part.image], alt: part.alt, decoding: "sync", draggable: false });
  } else {
    element.className = "text";
    element.innerHTML = strings[part.text]; // users' words were escaped when this was written
  }
  if (part.regions) {
    element.className = "regions";
    element.about = part;
    part.classImage ??= Object.assign(new Image(), { src: strings[part.regions.image], onload: predict });
  }
  ["x", "y", "width", "zoom"].forEach((name, i) => element.style.setProperty(`--${name}`, part.box[i]));
  return element;
}

// Names the class under the pointer, from the stored class of every pixel.
function predict() {
  prediction.hidden = true;
  const picture = pointer && document.elementFromPoint(pointer.clientX, pointer.clientY);
  const { regions, size, classImage } = picture?.about ?? {};
  if (!classImage?.naturalWidth) return;
  const box = picture.getBoundingClientRect(), [left, top, width, height] = regions.plot;
  const across = ((pointer.clientX - box.left) / box.width * size[0] - left) / width;
  const down = ((pointer.clientY - box.top) / box.height * size[1] - top) / height;
  if (across < 0 || across >= 1 || down < 0 || down >= 1) return;
  const column = Math.floor(across * classImage.naturalWidth), row = Math.floor(down * classImage.naturalHeight);
  pixel.drawImage(classImage, column, row, 1, 1, 0, 0, 1, 1);
  const found = Math.round(pixel.getImageData(0, 0, 1, 1).data[0] / regions.spacing);
  const [x0, x1, y0, y1] = regions.extent;
  prediction.innerHTML = strings[regions.classes[found]];
  prediction.prepend(`(${along(x0, x1, across)}, ${along(y1, y0, down)})  →  `);
  prediction.hidden = false;
  const { offsetWidth, offsetHeight } = prediction, lift = pointer.pointerType === "touch" ? 36 : 12;
  prediction.style.left = `${Math.max(0, Math.min(pointer.clientX - offsetWidth / 2, innerWidth - offsetWidth))}px`;
  prediction.style.top = `${Math.max(0, pointer.clientY - offsetHeight - lift)}px`;
}

function along(start, end, share) {
  const decimals = Math.min(Math.max(3 - Math.ceil(Math.log10(Math.abs(end - start))), 0), 20);
  return (start + share * (end - start)).toFixed(decimals).replace("-", "−");
}

function point(event) {
  pointer = event;
  predict();
}

slide.onpointerdown = slide.onpointermove = point;
slide.onpointerleave = (event) => event.pointerType === "touch" || point(null); // a tap's answer stays
slide.parentNode.onscroll = () => point(null);
slider.oninput = () => show(slider.valueAsNumber);
byId("home").onclick = () => show(pages[at].home);
byId("back").onclick = () => goTo(at - 1);
byId("next").onclick = () => goTo(at + 1);
document.onkeydown = (event) => {
  const isOwn = event.target === slider ? /^(Arrow|Home|End)/.test(event.key)
    : event.target.tagName === "BUTTON" && event.key === " ";
  const moveSlider = (by) => pages[at].labels && (() => show(slider.valueAsNumber + by));
  const action = {
    ArrowRight: () => goTo(at + 1), PageDown: () => goTo(at + 1), " ": () => goTo(at + 1),
    ArrowLeft: () => goTo(at - 1), PageUp: () => goTo(at - 1),
    Home: () => goTo(0), End: () => goTo(pages.length - 1),
    ArrowUp: moveSlider(1), ArrowDown: moveSlider(-1), Escape: () => show(pages[at].home),
  }[event.key];
  if (!action || isOwn || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
};
slide.style.setProperty("--shape", shape);
goTo(0);
