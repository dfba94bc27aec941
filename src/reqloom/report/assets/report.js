// The report: the model and its pictures are in the page itself.

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

app.picture = async (diagram) => embedded(`picture-${diagram.slug}`);
loadModel(embedded("data"));
start();
