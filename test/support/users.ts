/** The headers of a user who has logged in through this `grpcClient`. */
export async function logIn(client, name, password = `password of ${name}`) {
  const { token } = await client.call("Auth/Authenticate", { name, password });
  return { token };
}

/** Adds a user with a role of the same name. Each permission is `[type, key, rangeEnd?]`. */
export async function addUser(client, name, permissions = [], headers = {}) {
  await client.call("Auth/UserAdd", { name, password: `password of ${name}` }, headers);
  await client.call("Auth/RoleAdd", { name }, headers);
  for (const [permType, key, rangeEnd] of permissions) {
    await client.call("Auth/RoleGrantPermission", { name, perm: { permType, key, rangeEnd } }, headers);
  }
  await client.call("Auth/UserGrantRole", { user: name, role: name }, headers);
}

/** Returns root's headers. */
export async function enableAuth(client) {
  await addUser(client, "root");
  await client.call("Auth/AuthEnable");
  return logIn(client, "root");
}
