// Requests to the table.

export async function post(name, body) {
  let response;
  try {
    response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(body) });
  } catch {
    throw new Error("The table has stopped. Run `cubit play --web` again, and open its address.");
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export function encodeFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`Cannot read ${file.name}. Attach it again.`));
    reader.readAsDataURL(file);
  });
}
