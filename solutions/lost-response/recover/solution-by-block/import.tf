import {
  to = cloud_server.worker
  id = "srv-a4fe"
}
